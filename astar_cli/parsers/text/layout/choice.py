"""Score every spelling of a text, take the best, and see which lines are its rows."""

from astar_cli.errors import MazeError
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.blocks import part
from astar_cli.parsers.text.layout.candidates import Candidate, Role
from astar_cli.parsers.text.layout.cells import check_rough_size
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.page import Page
from astar_cli.parsers.text.layout.scoring import CLOSE_RIVAL, row_credit, score
from astar_cli.parsers.text.layout.spellings import PACKED, Spelling, sample_of, spellings_of
from astar_cli.parsers.text.margin import PADDING, NumberLine, margin_of


def best_layouts(
    page: Page, options: ReadOptions, is_drawing: bool
) -> tuple[list[Layout], MazeError | None]:
    lines, texts = page.lines, [text for _, text in page.lines]
    if not (sample := sample_of(texts)):
        raise MazeError("the input is empty")
    check_rough_size(texts)  # before any work is done line by line
    best = best_candidate(
        sample, options, [Spelling("|")] if page.is_table else [PACKED] * is_drawing
    )
    roles = best.roles(texts)
    if Role.ROW not in roles:
        raise MazeError("the input is empty but for a title or a code fence")

    def layout(rows: range, share: range) -> Layout:
        aside = [n for n in share if n not in rows and roles[n] is not Role.BLANK]
        numbers = [lines[n] for n in aside if roles[n] is Role.NUMBERS]
        captions = [lines[n] for n in aside if roles[n] is not Role.NUMBERS]
        margin = margin_of(
            captions=sorted(page.outside + captions),
            numbers=[NumberLine(n, t.strip(PADDING), best.cells_in(t)) for n, t in numbers],
            is_usual=not page.is_table and all(roles[n] is not Role.STRAY for n in aside),
        )
        # Blank lines at either end stay, since they are rows if space is the floor.
        top = max((n + 1 for n in aside if n < rows.start), default=share.start)
        stop = min((n for n in aside if n >= rows.stop), default=share.stop)
        return Layout(lines[top:stop], best.spelling, margin)

    parts, doubt = part(lines, roles, best, options)
    return [layout(rows, share) for rows, share in parts], doubt


def best_candidate(
    sample: list[str], options: ReadOptions, spellings: list[Spelling] | None = None
) -> Candidate:
    """The candidate that scores highest, unless a close rival makes other cells of the text."""
    candidates = [Candidate(each, sample, options) for each in spellings or spellings_of(sample)]
    if len(candidates) == 1:
        return candidates[0]
    scores = {candidate: score(candidate) for candidate in candidates}
    best = max(candidates, key=scores.__getitem__) if any(scores.values()) else candidates[-1]
    close = [c for c in candidates if scores[c] > CLOSE_RIVAL * scores[best] and _is_regular(c)]
    if best in close and (rival := next((c for c in close if c.cols != best.cols), None)):
        problem = f"the rows could have {best.cols} cells or {rival.cols}"
        raise MazeError(f"{problem}; put one space or one comma between all of the cells")
    return best


def _is_regular(candidate: Candidate) -> bool:
    rows = candidate.sampled_rows()
    return all(candidate.fits(row) and row_credit(candidate, row) for row in rows)
