"""The game-neutral map.

Vocabulary: a *world* has *planes*; a plane has *provinces*; a *connection* joins two provinces
and holds the one *border* that they share. Three borders meet at a *corner*, inside a *triangle*
of connections. Lengths are in pixels and y points down.
"""
