"""The files of Dominions: bit masks, province numbers and the bottom-up y live only here."""
