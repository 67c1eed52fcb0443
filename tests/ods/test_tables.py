"""Records that derive from `DialectTableRow`."""

ROWS = """
class DialectTableRow<Dialect d, string t> { Dialect dialect = d; string table = t; }
class Cone<int n, string c, list<int> s> : DialectTableRow<T_Dialect, "firing cones"> {
  int count = n;
  string glazeColour = c;
  list<int> steps = s;
}
def : Cone<4, "\\"red\\"", [1, 2]>;
def : Cone<6, ?, []>;
def : T_Op<"fire">;
"""


def test_rows_have_their_columns_as_attributes(generate):
    first, second = generate(ROWS).package.TABLES["firing cones"]
    assert (first.count_, first.glaze_colour, first.steps) == (4, '"red"', (1, 2))
    assert second == (6, None, ())


def test_rows_of_one_table_have_the_same_columns(refusal):
    odd = 'def : Cone<8, "", []> { int extra = 1; }'
    message = "only some rows of the table 'firing cones' have 'extra'"
    assert refusal(ROWS + odd).message == message
