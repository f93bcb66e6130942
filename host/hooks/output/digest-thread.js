// The thread of digest.js. It reads the file itself, since chunks sent to it would pile up until a garbage collection.
import { createHash } from 'node:crypto'
import { closeSync, openSync, readSync } from 'node:fs'
import { parentPort, workerData } from 'node:worker_threads'

const file = openSync(workerData, 'r')
const buffer = Buffer.allocUnsafe(256 << 10)
const hash = createHash('sha256')

parentPort?.on('message', ({ isComplete }) => {
  for (let bytes = readSync(file, buffer); bytes > 0; bytes = readSync(file, buffer)) {
    hash.update(buffer.subarray(0, bytes))
  }
  if (!isComplete) return
  closeSync(file)
  parentPort?.postMessage(hash.digest('hex'))
  parentPort?.close()
})
