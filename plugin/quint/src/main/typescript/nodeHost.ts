// Runs the bridge on an installed Node. It runs in a worker, so that the main thread can detect Maven's exit.
import { createRequire } from 'node:module'
import { createInterface } from 'node:readline'
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'

if (isMainThread) {
  const worker = new Worker(__filename, { workerData: process.argv[2], resourceLimits: { stackSizeMb: 64 } })
  worker.on('message', (response: string) => process.stdout.write(`${response}\n`))
  createInterface({ input: process.stdin })
    .on('line', (line) => worker.postMessage(line))
    .on('close', () => process.kill(process.pid, 'SIGKILL'))
} else {
  const bridge: typeof import('./bridge') = createRequire(__filename)(workerData)
  const handleLine = bridge.connect()
  parentPort?.on('message', (line: string) => parentPort?.postMessage(handleLine(line)))
}
