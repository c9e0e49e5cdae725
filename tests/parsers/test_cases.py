"""Run the tables of small files that are read and that are refused."""

import pytest
import test_layouts
import test_meanings
import test_reading
import test_walls
from examples import outcome, refusal

TABLES = test_reading, test_layouts, test_meanings, test_walls
READ = [case for table in TABLES for case in table.READ]
REFUSED = [case for table in TABLES for case in table.REFUSED]


@pytest.mark.parametrize(("text", "flags", "expected"), READ)
def test_what_is_read(text, flags, expected):
    assert outcome(text, **flags) == expected


@pytest.mark.parametrize(("text", "flags", "message"), REFUSED)
def test_what_is_refused(text, flags, message):
    refusal(text, message, **flags)
