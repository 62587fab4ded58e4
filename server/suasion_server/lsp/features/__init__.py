"""One module for each kind of request. They run on the event loop, and never run the encoder."""
