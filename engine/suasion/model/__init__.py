"""The trained model at run time: its inputs, graphs and decoder."""
