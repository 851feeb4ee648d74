import type { Mutation, Spec, Survivor } from '../data'
import { type Child, h } from '../dom'
import { buildHref, parseIndex } from '../route'
import { renderExcerpt } from '../source/listing'
import type { Tone } from '../status'
import { formatCount, formatNumber, renderInlineCode } from '../text'
import {
  paginateList,
  renderBadge,
  renderEmptyState,
  renderMessage,
  renderMuted,
  renderNotice,
  renderSection,
  renderSourceLink,
} from '../widgets'
import { renderStepper } from './stepper'

export function renderMutationView(spec: Spec, [index, step]: string[]): Child {
  const { mutation } = spec
  if (!mutation) {
    return renderEmptyState(
      'Mutation has not run',
      'Run `mvn quint:mutate`. It changes the spec in small ways and finds the changes that no invariant or test notices.',
    )
  }
  if (index !== undefined) return renderSurvivorView(spec, mutation, index, step)
  const list = h('div', {})
  const moreButton = paginateList(list, mutation.survivors, 50, (survivor, i) => renderSurvivorCard(spec, survivor, i))
  return [
    renderMutantCounts(mutation),
    mutation.survivors.length
      ? renderSection('Survivors', list, moreButton)
      : renderEmptyState('No survivors', 'No mutant was found that behaves differently and goes unnoticed.'),
  ]
}

function renderMutantCounts({ caught, equivalent, undecided, survivors }: Mutation) {
  const renderItem = (tone: Tone, n: number, label: string, meaning: string) =>
    h('li', {}, renderBadge({ tone, label: `${formatNumber(n)} ${label}` }), renderMuted(meaning))
  return h(
    'ul',
    { class: 'legend' },
    renderItem('warn', survivors.length, 'survived', 'behaves differently, and no invariant or test notices'),
    renderItem('plain', undecided, 'undecided', 'neither caught nor shown to behave the same'),
    renderItem('void', equivalent, 'equivalent', 'behaves just as the spec does'),
    renderItem('good', caught, 'caught', 'an invariant or a test fails'),
  )
}

function renderSurvivorCard(spec: Spec, survivor: Survivor, index: number) {
  const { steps, detail } = survivor
  const link = h(
    'a',
    { href: buildHref(spec.name, 'mutation', index) },
    `Step through its trace (${formatCount(steps.length - 1, 'step')})`,
  )
  return renderNotice(
    'warn',
    renderTitle(spec, survivor),
    renderExcerpt(spec, survivor.at),
    detail && h('p', { class: 'lines' }, renderInlineCode(detail)),
    steps.length > 0 && h('p', { class: 'links' }, link),
  )
}

function renderSurvivorView(spec: Spec, { survivors }: Mutation, segment: string, step: string | undefined): Child {
  const index = parseIndex(segment, survivors.length) ?? -1
  const survivor = survivors[index]
  if (!survivor) return renderEmptyState('No such survivor', 'The link may be from another build.')
  const last = survivor.steps.length - 1
  return [
    h('p', {}, h('a', { href: buildHref(spec.name, 'mutation') }, '← All survivors')),
    renderNotice('warn', renderTitle(spec, survivor), renderExcerpt(spec, survivor.at)),
    renderStepper({
      steps: survivor.steps,
      start: parseIndex(step, last + 1) ?? last,
      href: (at) => buildHref(spec.name, 'mutation', index, at),
      event: {
        step: last,
        tone: 'warn',
        title: 'The mutant differs here',
        subject: 'Value',
        body: survivor.detail && renderMessage(survivor.detail),
      },
    }),
  ]
}

function renderTitle(spec: Spec, { change, at }: Survivor): Child {
  return [renderInlineCode(change), ' ', renderSourceLink(spec, at)]
}
