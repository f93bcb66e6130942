/**
 * Runs in the page, and returns the contrast ratio of every text in our parts. axe-core cannot tell it there, since
 * DSH lays transparent elements over everything. Disabled buttons are exempt, as in WCAG.
 */
export function textContrasts() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })

  /** Paints the colours over each other, and returns WCAG's relative luminance of the result. */
  function luminance(colours) {
    for (const colour of ['white', ...colours]) {
      canvas.fillStyle = colour
      canvas.fillRect(0, 0, 1, 1)
    }
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
    const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (byte) => linear(byte / 255))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
  }

  const hasText = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim())
  return [...document.querySelectorAll('.diet :not([aria-disabled=true])')].filter(hasText).map((element) => {
    const layers = []
    for (let layer = element; layer; layer = layer.parentElement)
      layers.unshift(getComputedStyle(layer).backgroundColor)
    const [dark, light] = [luminance(layers), luminance([...layers, getComputedStyle(element).color])].sort(
      (a, b) => a - b,
    )
    return { text: element.textContent.slice(0, 40), ratio: (light + 0.05) / (dark + 0.05) }
  })
}
