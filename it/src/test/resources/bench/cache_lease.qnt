module cache_lease {
  import cache(READERS = 4, READS = 2, WRITERS = 2, LEASES = true).* from "../../../../../spec-examples/cache-lease/src/test/quint/cache"
}
