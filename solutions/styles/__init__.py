"""More answers, in other styles than the whiteboard's. Drills are made from them.

A file is named for its part's folder and its method. It has no comments, which would give a drill's
slip away.
"""
