import type { Failure } from '../data'
import { type Child, h } from '../dom'
import { renderButton } from '../widgets'

/** Renders the commands that rerun and pin `failure`, each with a button that copies it. */
export function renderCommands({ rerun, rerunOptions, pin }: Failure): Child {
  return [
    rerun !== null && renderCommand('Rerun', rerun),
    rerun !== null &&
      rerunOptions !== null &&
      h('p', { class: 'muted options' }, 'Add ', h('code', {}, rerunOptions), ' as in this build.'),
    pin !== null && renderCommand('Pin', pin),
  ]
}

function renderCommand(label: string, command: string) {
  const text = h('code', {}, command)
  const button = renderButton('Copy', async () => {
    try {
      await navigator.clipboard.writeText(command)
      button.textContent = 'Copied'
    } catch {
      // A page that a build server delivers over HTTP has no clipboard access.
      getSelection()?.selectAllChildren(text)
      button.textContent = 'Selected'
    }
  })
  button.setAttribute('aria-label', `Copy the ${label.toLowerCase()} command`)
  button.addEventListener('blur', () => {
    button.textContent = 'Copy'
  })
  return h('div', { class: 'command' }, h('span', { class: 'muted' }, label), text, button)
}
