/// Stock and reservations of two products. A command returns 1 if it succeeds, and 0 otherwise.
module inventory {
  pure val SKUS = 0.to(1)
  var stock: int -> int
  var reserved: int -> int
  var reply: int

  action init = all { stock' = SKUS.mapBy(_ => 0), reserved' = SKUS.mapBy(_ => 0), reply' = 0 }
  action restock(sku: int, count: int): bool =
    all { stock' = stock.setBy(sku, old => old + count), reserved' = reserved, reply' = 0 }
  action reserve(sku: int, count: int): bool =
    if (stock.get(sku) - reserved.get(sku) >= count)
      all { stock' = stock, reserved' = reserved.setBy(sku, old => old + count), reply' = 1 }
    else all { stock' = stock, reserved' = reserved, reply' = 0 }
  action ship(sku: int, count: int): bool =
    if (reserved.get(sku) >= count)
      all { stock' = stock.setBy(sku, old => old - count), reserved' = reserved.setBy(sku, old => old - count), reply' = 1 }
    else all { stock' = stock, reserved' = reserved, reply' = 0 }
  action countAvailable(sku: int): bool =
    all { stock' = stock, reserved' = reserved, reply' = stock.get(sku) - reserved.get(sku) }

  action step = {
    nondet sku = SKUS.oneOf()
    nondet count = 1.to(3).oneOf()
    any { restock(sku, count), reserve(sku, count), ship(sku, count), countAvailable(sku) }
  }

  invariant isCovered = SKUS.forall(sku => reserved.get(sku) <= stock.get(sku))
}
