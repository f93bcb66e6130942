import assert from 'node:assert/strict'
import { fromRoman, toRoman } from './roman.js'

/** @param {string} name @param {unknown} actual @param {unknown} expected */
function check(name, actual, expected) {
  try {
    assert.equal(actual, expected)
    console.log(`\x1b[32mok\x1b[0m    ${name}`)
  } catch (error) {
    console.log(`\x1b[31mFAIL\x1b[0m  ${name}\n${error instanceof Error ? error.stack : error}`)
    process.exitCode = 1
  }
}

for (let number = 1; number <= 3999; number++) {
  check(`${number} survives the round trip`, fromRoman(toRoman(number)), number)
  if (number === 300) check('MCMLXXXIV is 1984', fromRoman('MCMLXXXIV'), 1984)
}
console.log(process.exitCode ? 'Some checks failed.' : 'All checks passed.')
