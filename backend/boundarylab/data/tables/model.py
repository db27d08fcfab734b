"""What the stages of reading a table hand to one another, and what the page gets in the end."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, GetPydanticSchema

from boundarylab.limits import MAX_FILE_BYTES

# The most that a full table within the size limit can hold: a character and a delimiter for each cell.
MAX_CELLS = MAX_FILE_BYTES // 2
# Each line costs time and memory however short it is, and a sample takes only 20,000 of them.
MAX_LINES = 1_000_000
MAX_ROWS = MAX_LINES + 1  # The last line need not end.
MAX_COLUMNS = 5_000
MAX_TICKS = 30

Cell = str | float
"""Text as the file spells it, or a number that a workbook stores as a number."""

Kind = Literal["number", "time", "text"]
Decimal = Literal["point", "comma"]
Delimiter = Literal["comma", "semicolon", "tab", "bar", "space"]
Encoding = Literal[
    "utf_8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874",
    "cp932", "gb18030", "cp950", "cp949", "mac_roman",
]  # fmt: skip

# Millions of numbers take a quarter of the memory in an array. In JSON it is a list, and NaN is null.
Values = Annotated[
    NDArray[np.float64] | list[str | None],
    GetPydanticSchema(lambda _, schema_of: schema_of(list[float | None] | list[str | None])),
]


class Options(BaseModel):
    """What the person says about a file. Whatever is left unsaid is worked out from the file."""

    sheet: str | None = Field(None, description="The sheet of a workbook. Default: the first that holds numbers.")
    header: bool | None = Field(None, description="Whether the table's first row names the columns.")
    decimal: Decimal | None = Field(None, description="The decimal mark, for numbers such as 1,234.")
    delimiter: Delimiter | None = Field(None, description="What separates the cells of a text file.")
    encoding: Encoding | None = Field(None, description="The character set of a text file.")


@dataclass(slots=True)
class Row:
    line: int
    cells: list[Cell]


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    """The file can be read in several ways. It was read as `chosen`; send it with `?parameter=value` for another."""

    parameter: str
    text: str
    chosen: str
    choices: list[Choice]


@dataclass
class Remarks:
    """Everything the person should hear about how the file was read."""

    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    values: Values
    distinct: int
    missing: int
    can_be_axis: bool
    can_be_class: bool
    order: list[str] | None = None


@dataclass(frozen=True)
class Guess:
    """Indices into the table's columns."""

    x: int | None
    y: int | None
    label: int | None
    test: int | None


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    rows: int
    header: bool
    guess: Guess
    notes: list[str]
    questions: list[Question]
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
