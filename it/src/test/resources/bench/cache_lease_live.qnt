module cache_lease_live {
  import cache(READERS = 3, READS = 3, WRITERS = 2, LEASES = true).* from "../../../../../spec-examples/cache-lease/src/test/quint/cache"
}
