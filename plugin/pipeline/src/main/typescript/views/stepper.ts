import type { Step } from '../data'
import { type Child, h, setChildren } from '../dom'
import { replaceFragment } from '../route'
import type { Tone } from '../status'
import { renderDiff } from '../text'
import { renderButton, renderEmptyState, renderIcon, renderMuted, renderNotice, renderTable } from '../widgets'

/** A notice, such as a failure, that is attached to the step with the index `step`. */
export interface StepEvent {
  step: number
  tone: Tone
  title: Child
  body: Child
  /** Whose values the step shows, if they may not be the spec's. */
  subject?: string
}

interface Options {
  steps: Step[]
  start: number
  href: (step: number) => string
  event?: StepEvent
  /** The index of the step after which the steps repeat forever; negative for none. */
  loop?: number
}

// One global listener delegates to the current stepper, so that the keys work regardless of the focus.
const keyHandlers = new WeakMap<Element, (key: KeyboardEvent) => void>()
addEventListener('keydown', (key) => {
  for (const stepper of document.querySelectorAll('.stepper')) keyHandlers.get(stepper)?.(key)
})

export function renderStepper({ steps, start, href, event, loop = -1 }: Options): HTMLElement {
  if (steps.length === 0)
    return renderEmptyState('The steps are not in this report', 'They were left out to keep the page small.')
  const last = steps.length - 1
  let current = start
  const calls = steps.map(({ label }, i) => {
    const call = renderButton('', () => goToStep(i))
    call.classList.toggle('after', event !== undefined && i > event.step)
    call.classList.toggle('loop', loop >= 0 && (i > loop || i === last))
    setChildren(call, h('small', {}, String(i)), h('span', {}, label), i === event?.step && renderIcon(event.tone))
    return call
  })
  const list = h('ol', { class: 'card calls', 'aria-label': 'Steps' }, ...calls.map((call) => h('li', {}, call)))
  const previous = renderButton('← Previous', () => goToStep(current - 1))
  const next = renderButton('Next →', () => goToStep(getNextStep()))
  const stepIndicator = h('strong', { role: 'status' })
  const detail = h('div', { class: 'detail' })
  const root = h(
    'div',
    { class: 'stepper' },
    h(
      'div',
      { class: 'toolbar' },
      previous,
      next,
      stepIndicator,
      h('span', { class: 'muted keys' }, 'Arrow keys step too'),
    ),
    list,
    detail,
  )

  function getNextStep() {
    return current === last && loop >= 0 ? loop + 1 : current + 1
  }
  function renderCurrentStep() {
    calls.forEach((call, i) => {
      call.tabIndex = i === current ? 0 : -1
      if (i === current) call.setAttribute('aria-current', 'step')
      else call.removeAttribute('aria-current')
    })
    // A disabled button would drop the focus.
    previous.setAttribute('aria-disabled', String(current === 0))
    next.setAttribute('aria-disabled', String(getNextStep() > last))
    stepIndicator.textContent = `Step ${current} of ${last}`
    setChildren(detail, renderStepDetail(steps, current, event), renderLoopNote(current, loop, last))
  }
  function goToStep(step: number) {
    current = Math.max(0, Math.min(last, step))
    renderCurrentStep()
    replaceFragment(href(current))
    const call = calls[current]
    if (!call) return
    if (list.contains(document.activeElement)) call.focus({ preventScroll: true })
    // scrollIntoView would move the page as well.
    const minScrollTop = call.offsetTop + call.offsetHeight - list.clientHeight
    list.scrollTop = Math.min(call.offsetTop, Math.max(list.scrollTop, minScrollTop))
  }

  keyHandlers.set(root, (key) => {
    if (key.altKey || key.ctrlKey || key.metaKey || key.shiftKey) return
    const stepsByKey: Record<string, number> = {
      ArrowLeft: current - 1,
      ArrowRight: getNextStep(),
      ...(list.contains(document.activeElement) && {
        ArrowUp: current - 1,
        ArrowDown: current + 1,
        Home: 0,
        End: last,
      }),
    }
    const step = stepsByKey[key.key]
    if (step === undefined) return
    key.preventDefault()
    goToStep(step)
  })
  renderCurrentStep()
  return root
}

function renderLoopNote(index: number, loop: number, last: number): Child {
  if (loop < 0 || (index !== loop && index !== last)) return null
  if (loop === last) return renderNotice('warn', 'Loop', 'The behaviour stutters forever in this state.')
  const text = index === loop ? 'The loop starts in this state.' : `This is the state after step ${loop} again.`
  return renderNotice('warn', 'Loop', `${text} Steps ${loop + 1} to ${last} repeat forever.`)
}

function renderStepDetail(steps: Step[], index: number, event: StepEvent | undefined): Child {
  const step = steps[index]
  if (!step) return null
  const subject = (event?.step === index && event.subject) || 'In the spec,'
  const previousState = computeFinalState(steps.slice(0, index))
  const rows = [...computeFinalState(steps.slice(0, index + 1))].map(([name, value]) => {
    const previousValue = previousState.get(name)
    const changed = previousValue !== undefined && previousValue !== value
    return h(
      'tr',
      { class: changed && 'changed' },
      h('td', {}, name, changed && h('small', {}, 'changed')),
      h(
        'td',
        {},
        changed
          ? [renderDiff(value, previousValue), h('p', { class: 'muted' }, 'was ', renderDiff(previousValue, value))]
          : value,
      ),
    )
  })
  return [
    h('h3', { class: 'mono' }, step.label),
    event?.step === index && renderNotice(event.tone, event.title, event.body),
    event && index > event.step && h('p', {}, renderMuted(`The run stopped at step ${event.step}, before this one.`)),
    renderTable(['Variable', index ? `${subject} after this step` : `${subject} at the start`], rows, 'values'),
    index > 0 &&
      step.changes.length > 0 &&
      h('ul', { class: 'changes mono', 'aria-label': 'Changes' }, ...step.changes.map((line) => h('li', {}, line))),
    index > 0 && Object.keys(step.values).length === 0 && h('p', {}, renderMuted('This step changes no variable.')),
  ]
}

function computeFinalState(steps: Step[]): Map<string, string> {
  return new Map(steps.flatMap((step) => Object.entries(step.values)))
}
