"""A hand of three dice."""
from dicesim import pool


def play(dice: int = 3):
    faces = pool(dice, 6)
    print('rolled', faces)
    kind = "triple" if len(set(faces)) == 1 else "pair" if len(set(faces)) < dice else "none, alas"
    return {"high": faces[0], "kind": kind}
