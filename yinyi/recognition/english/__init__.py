"""The names of an English text: `runs` cuts its capitalised words, and `finder` judges the pieces."""
