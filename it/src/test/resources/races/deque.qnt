/// A double-ended queue of positive integers. A result of 0 stands for an empty deque.
module deque {
  var items: List[int]
  var reply: int

  action init = all { items' = [], reply' = 0 }
  action addFirst(element: int): bool = all { items' = [element].concat(items), reply' = 0 }
  action addLast(element: int): bool = all { items' = items.append(element), reply' = 0 }
  action peekFirst = all { items' = items, reply' = if (items == []) 0 else items.head() }
  action peekLast = all { items' = items, reply' = if (items == []) 0 else items[items.length() - 1] }
  action pollFirst = all {
    items' = if (items == []) items else items.tail(),
    reply' = if (items == []) 0 else items.head(),
  }
  action pollLast = all {
    items' = if (items == []) items else items.slice(0, items.length() - 1),
    reply' = if (items == []) 0 else items[items.length() - 1],
  }

  action step = {
    nondet element = 1.to(5).oneOf()
    any { addFirst(element), addLast(element), peekFirst, peekLast, pollFirst, pollLast }
  }

  invariant isPositive = items.select(element => element <= 0) == []
}
