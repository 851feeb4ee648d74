module jugs {
  var small: int
  var big: int

  pure def min(a: int, b: int): int = if (a < b) a else b

  action init = all { small' = 0, big' = 0 }
  action fillSmall = all { small' = 3, big' = big }
  action fillBig = all { big' = 5, small' = small }
  action emptySmall = all { small' = 0, big' = big }
  action emptyBig = all { big' = 0, small' = small }
  action pourIntoBig = all { small' = small - min(small, 5 - big), big' = big + min(small, 5 - big) }
  action pourIntoSmall = all { small' = small + min(big, 3 - small), big' = big - min(big, 3 - small) }
  action step = any { fillSmall, fillBig, emptySmall, emptyBig, pourIntoBig, pourIntoSmall }

  invariant neverFour = big != 4
}
