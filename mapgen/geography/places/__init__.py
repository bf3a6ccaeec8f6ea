"""The places of an atlas: natural features, towns, roads, sea lanes and countries."""
