import type { Spec, Trace } from '../data'
import { type Child, h } from '../dom'
import { buildHref, matchesSegment, parseIndex } from '../route'
import { renderExcerpt } from '../source/listing'
import { TRACE_STATUSES } from '../status'
import { renderInlineCode, splitParagraphs } from '../text'
import { renderBadge, renderEmptyState, renderMessage, renderMuted, renderNotice, renderSourceLink } from '../widgets'
import { renderFailureLinks } from './failures'
import { renderMismatches } from './mismatches'
import { renderStepper, type StepEvent } from './stepper'

export function renderTraceView(spec: Spec, [id, step]: string[]): Child {
  const trace = spec.traces.find((each) => matchesSegment(id, each.id))
  if (!trace)
    return renderEmptyState('No such trace', `This spec has no trace named ${id}. The link may be from another build.`)
  const event = findFailureEvent(spec, trace)
  const shrunk = spec.traces.find((each) => each.id === trace.shrunk)
  return [
    h(
      'div',
      { class: 'heading' },
      h('h2', {}, h('a', { href: buildHref(spec.name, 'traces') }, 'Traces'), renderMuted(' / '), trace.id),
      renderBadge(TRACE_STATUSES[trace.status]),
      renderMuted([trace.kind, trace.test].filter(Boolean).join(' · ')),
    ),
    splitParagraphs(trace.description).map((paragraph) => h('p', { class: 'prose' }, renderInlineCode(paragraph))),
    shrunk &&
      h(
        'p',
        {},
        'It fails in the same way as ',
        h('a', { href: buildHref(spec.name, 'traces', shrunk.id) }, shrunk.id),
        ', which is easier to read.',
      ),
    !event && trace.mismatches.length > 0 && renderMismatches(trace.mismatches),
    !event && trace.message && renderNotice(TRACE_STATUSES[trace.status].tone, 'Message', renderMessage(trace.message)),
    renderStepper({
      steps: trace.steps,
      start: parseIndex(step, trace.steps.length) ?? event?.step ?? 0,
      href: (at) => buildHref(spec.name, 'traces', trace.id, at),
      event,
      loop: trace.kind === 'counterexample' ? spec.counterexampleLoop : -1,
    }),
    event &&
      trace.mismatches.length > 0 &&
      trace.message &&
      renderNotice(
        'bad',
        trace.kind === 'shrunk' ? 'Message of the test that it was shrunk from' : 'Message',
        renderMessage(trace.message),
      ),
  ]
}

function findFailureEvent(spec: Spec, trace: Trace): StepEvent | undefined {
  const step = trace.failedStep
  if (trace.kind === 'counterexample' && step < 0 && !trace.message) return findViolationEvent(spec, trace)
  if (!trace.steps[step]) return undefined
  if (trace.mismatches.length) {
    return { step, tone: 'bad', title: 'The code differs from the spec here', body: renderMismatches(trace.mismatches) }
  }
  return { step, tone: 'bad', title: 'The replay failed here', body: trace.message && renderMessage(trace.message) }
}

function findViolationEvent(spec: Spec, trace: Trace): StepEvent | undefined {
  const step = trace.steps.length - 1
  if (step < 0) return undefined
  const failure = spec.failures.find((each) => each.trace === trace.id && each.tests.length === 0)
  const { name, at } = failure ?? { name: spec.expectedViolation, at: spec.expectedViolationAt }
  const verdict = spec.counterexampleLoop < 0 ? 'is violated here' : 'is violated by this behaviour'
  const title: Child =
    failure?.kind === 'deadlock'
      ? 'No action is enabled here'
      : [h('code', {}, name), ` ${verdict}${failure ? '' : ', as expected'}`]
  return {
    step,
    tone: failure ? 'bad' : 'warn',
    title: [title, ' ', renderSourceLink(spec, at)],
    body: [renderExcerpt(spec, at), failure && renderFailureLinks(spec, [failure])],
  }
}
