"""Runs a student's program on the maps that gridstep sends, and says what it did."""


def answer(message: str) -> str:
    return message
