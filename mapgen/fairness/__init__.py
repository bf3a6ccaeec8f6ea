"""The fairness figures, on a plain graph, so that generated and foreign maps share them."""
