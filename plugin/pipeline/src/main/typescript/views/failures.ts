import type { Failure, History, Spec } from '../data'
import { type Child, h } from '../dom'
import { buildHref } from '../route'
import { listReplays } from '../status'
import { formatCount, formatNumber } from '../text'
import { renderDetails, renderMessage, renderNotice, renderSourceLink } from '../widgets'
import { renderCommands } from './commands'
import { renderMismatches } from './mismatches'
import { renderTimeline } from './timeline'

const MAX_DISPLAYED_FAULTS = 3
const MAX_DISPLAYED_CALLS = 12

/**
 * Renders a notice for each distinct failure of `spec`, each rejected history, and the gate.
 * The failure with the index `target` is scrolled into view.
 */
export function renderFailures(spec: Spec, prefix = '', target?: number): HTMLElement[] {
  return [
    spec.failures.map((failure, i) => renderFailure(spec, failure, prefix, i === target)),
    spec.histories
      .filter((history) => !spec.generativeTests.some((test) => test.test === history.history))
      .map((history) => renderRejectedHistory(history, prefix)),
    renderGateFailure(spec, prefix),
  ].flatMap((each) => each ?? [])
}

/** Renders a link to each of `failures` in the summary of `spec`. */
export function renderFailureLinks(spec: Spec, failures: Failure[]): Child {
  return failures.map((failure) =>
    h(
      'p',
      { class: 'failure-link' },
      h('a', { href: buildHref(spec.name, 'failures', spec.failures.indexOf(failure)) }, failure.headline),
    ),
  )
}

function renderFailure(spec: Spec, failure: Failure, prefix: string, isTarget: boolean) {
  const { at, calls, exception, headline, message, mismatches, requirements, tests, trace } = failure
  const hasDifference = mismatches.length > 0 || exception !== null
  const notice = renderNotice(
    'bad',
    `${prefix}${headline}`,
    tests.length > 0 && h('p', { class: 'count' }, formatTestCount(spec, failure)),
    spec.histories.filter(({ history }) => tests.includes(history)).map(renderTimeline),
    mismatches.length > 0 && renderMismatches(mismatches),
    exception !== null && renderMessage(exception),
    hasDifference ? renderCalls(calls) : renderMessage(message),
    h(
      'p',
      { class: 'links' },
      trace !== null && h('a', { href: buildHref(spec.name, 'traces', trace) }, `Step through ${trace}`),
      renderSourceLink(spec, at),
      requirements.length > 0 &&
        h(
          'a',
          { href: buildHref(spec.name, 'requirements') },
          `${requirements.length === 1 ? 'Requirement' : 'Requirements'} ${requirements.join(', ')}`,
        ),
    ),
    renderCommands(failure),
    hasDifference && renderDetails('The whole message', renderMessage(message)),
  )
  notice.classList.add('failure')
  notice.classList.toggle('target', isTarget)
  return notice
}

function formatTestCount(spec: Spec, { replayCount, tests }: Failure): string {
  const parts = [
    ...(replayCount ? [`${formatNumber(replayCount)} of ${formatCount(listReplays(spec).length, 'replay')}`] : []),
    ...spec.generativeTests.filter(({ test }) => tests.includes(test)).map(({ kind }) => `the ${kind} test`),
  ]
  return `Fails ${new Intl.ListFormat('en').format(parts)}.`
}

function renderCalls(calls: string[]): Child {
  const omittedCount = Math.max(0, calls.length - MAX_DISPLAYED_CALLS)
  return (
    calls.length > 0 &&
    h(
      'p',
      { class: 'chips' },
      h('span', { class: 'muted' }, omittedCount ? `After ${formatCount(omittedCount, 'earlier call')}` : 'Calls'),
      calls.slice(omittedCount).map((call) => h('code', {}, call)),
    )
  )
}

/** A warning, since the test may have expected the rejection. */
function renderRejectedHistory(history: History, prefix: string) {
  return renderNotice('warn', `${prefix}${history.history}: ${history.headline}`, renderTimeline(history))
}

function renderGateFailure(spec: Spec, prefix: string) {
  const faults = spec.gate?.faults ?? []
  if (faults.length === 0) return null
  const label =
    faults.length > MAX_DISPLAYED_FAULTS ? `All ${formatNumber(faults.length)} faults` : 'Obligations and waivers'
  return renderNotice(
    'bad',
    `${prefix}The gate found ${formatCount(faults.length, 'fault')}`,
    faults.slice(0, MAX_DISPLAYED_FAULTS).map(renderMessage),
    h('p', { class: 'links' }, h('a', { href: buildHref(spec.name, 'obligations') }, label)),
  )
}
