"""What the writer has decided about a document: dismissals, corrections and switches."""
