"""The names of a Chinese text: `lattice` cuts it, `spans` and `bodies` join the tokens, and `finder` judges them."""
