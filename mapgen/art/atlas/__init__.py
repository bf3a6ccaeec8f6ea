"""What makes a painting an atlas: country tints, town marks, labels, a title and a frame."""
