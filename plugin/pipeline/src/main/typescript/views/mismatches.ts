import type { Mismatch } from '../data'
import { renderDiff } from '../text'
import { renderRow, renderTable } from '../widgets'

/** Renders a table of expected (spec) and actual (code) values. */
export function renderMismatches(mismatches: Mismatch[]) {
  const rows = mismatches.map(({ label, spec, code }) =>
    renderRow(label, renderDiff(spec, code), renderDiff(code, spec)),
  )
  return renderTable(['Differs', 'The spec expects', 'The code has'], rows, 'values mismatches')
}
