"""Prints figures as a Markdown table, a row at a time, as they are measured."""


def row(*cells):
    print("|", " | ".join(map(_written, cells)), "|", flush=True)


def head(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def against(figure, most):
    """Bold marks a missed target."""
    return f"**{_written(figure)}**" if figure > most else _written(figure)


def _written(cell):
    return cell if isinstance(cell, str) else f"{cell:,.0f}"
