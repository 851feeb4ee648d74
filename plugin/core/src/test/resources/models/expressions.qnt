module expressions {
  type Shape = Square(int) | Point

  pure def area(shape: Shape): int = match shape { | Square(side) => side * side | Point => 0 }

  run integersTest = assert(and { 2 ^ 70 / 2 ^ 68 == 4, 9223372036854775807 + 1 > 0, -7 / 2 == -3 })
  run setsTest = assert(and { 1.to(4).powerset().size() == 16, Set(1, 2).union(Set(2, 3)) == 1.to(3) })
  run listsTest = assert([1, 2, 3].foldl(0, (sum, digit) => sum * 10 + digit) == 123)
  run mapsTest = assert(Map(1 -> "a").put(2, "b").set(1, "c") == Map(2 -> "b", 1 -> "c"))
  run recordsTest = assert({ ...{ x: 1, y: 2 }, y: 3 } == { y: 3, x: 1 })
  run variantsTest = assert(area(Square(3)) + area(Point) == 9)

  run falseAssertionTest = assert(Set(1) == Set(2))
  run divisionByZeroTest = assert(1 / 0 == 0)
  run missingKeyTest = assert(Map(1 -> 2).get(3) == 2)
  run indexOutOfRangeTest = assert([1, 2][2] == 1)
}
