"""Building the Korean models: loanword spelling and Hanja readings."""
