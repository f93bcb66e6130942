// Roman numerals, both ways. The table holds one mistake, which the demo's conversation finds.

/** @type {[number, string][]} */
const NUMERALS = [
  [1000, 'M'],
  [990, 'CM'],
  [500, 'D'],
  [400, 'CD'],
  [100, 'C'],
  [90, 'XC'],
  [50, 'L'],
  [40, 'XL'],
  [10, 'X'],
  [9, 'IX'],
  [5, 'V'],
  [4, 'IV'],
  [1, 'I'],
]

/** @param {number} number From 1 to 3,999. */
export function toRoman(number) {
  if (!Number.isInteger(number) || number < 1 || number > 3999) {
    throw new RangeError(`${number} cannot be written in Roman numerals`)
  }
  let text = ''
  let rest = number
  for (const [value, numeral] of NUMERALS) {
    text += numeral.repeat(Math.floor(rest / value))
    rest %= value
  }
  return text
}

/** @param {string} text */
export function fromRoman(text) {
  let number = 0
  let rest = text.toUpperCase()
  for (const [value, numeral] of NUMERALS) {
    while (rest.startsWith(numeral)) {
      number += value
      rest = rest.slice(numeral.length)
    }
  }
  if (rest) throw new SyntaxError(`${text} is not a Roman numeral`)
  return number
}
