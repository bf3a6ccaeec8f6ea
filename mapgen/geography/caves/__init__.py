"""Cave planes: compact caves, winding ones, and the gates that lead to them."""
