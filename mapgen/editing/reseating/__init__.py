"""The same map for a changed lobby."""
