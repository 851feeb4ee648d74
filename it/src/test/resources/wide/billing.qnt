/// Pure rules over amounts and sizes that fill a Java long.
module billing {
  pure val MAX_LONG = 9223372036854775807
  pure val MAX_AMOUNT = 4000000000000000000
  pure val MAX_FEE = 7000000000000000

  var result: int

  action init = result' = 0

  action charge(amount: int): bool = result' =
    if (amount < 1000000) 30
    else if (amount <= 50000000000) amount * 29 / 1000
    else if (amount / 100 > MAX_FEE) MAX_FEE
    else amount / 100

  /// At a rate of 0.8125, with ties rounded away from zero.
  action convert(amount: int): bool = {
    val scaled = amount * 8125
    result' = (if (scaled >= 0) scaled + 5000 else scaled - 5000) / 10000
  }

  action average(low: int, high: int): bool = result' = (low + high) / 2

  action countBlocks(bytes: int): bool = result' = (bytes + 4095) / 4096

  action step = any {
    nondet amount = 0.to(MAX_AMOUNT).oneOf()
    charge(amount),
    nondet amount = (-MAX_AMOUNT).to(MAX_AMOUNT).oneOf()
    convert(amount),
    nondet low = 0.to(MAX_LONG).oneOf()
    nondet high = 0.to(MAX_LONG).oneOf()
    average(low, high),
    nondet bytes = 0.to(MAX_LONG).oneOf()
    countBlocks(bytes),
  }
}
