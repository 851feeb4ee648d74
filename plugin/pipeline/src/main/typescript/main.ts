import type { Report } from './data'
import { setChildren } from './dom'
import { switchEntry } from './history'
import { getCurrentRoute } from './route'
import { renderPage } from './views/page'
import { renderMessage, renderNotice } from './widgets'

function extractReport(): Report {
  const report = JSON.parse(document.getElementById('data')?.textContent ?? '')
  if (report.version !== 1) throw new Error(`This page reads version 1 of the data, not ${report.version}.`)
  // The document then contains only rendered content, so a search of the DOM cannot match the data or the code.
  for (const script of document.querySelectorAll('script')) script.remove()
  return report
}

let report: Report | undefined

function renderRoute() {
  try {
    report ??= extractReport()
    const { title, body } = renderPage(report, getCurrentRoute())
    document.title = title
    const scrollTop = document.querySelector('.specs')?.scrollTop ?? 0
    setChildren(document.body, body)
    document.querySelector('.specs')?.scrollTo(0, scrollTop)
  } catch (error) {
    setChildren(document.body, renderNotice('bad', 'This report could not be shown', renderMessage(String(error))))
  }
  for (const current of document.querySelectorAll('[aria-current]')) {
    current.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }
  scrollTo(0, 0)
  document.querySelector('.target')?.scrollIntoView({ block: 'center' })
}

addEventListener('hashchange', () => {
  if (!switchEntry()) renderRoute()
  // The link that had the focus is gone. Without this, Tab would start again from the top.
  const start = document.querySelector<HTMLElement>('.tabs [aria-current]') ?? document.querySelector('main')
  start?.focus({ preventScroll: true })
})
renderRoute()
