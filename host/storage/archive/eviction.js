export { FILE_NAME, orIfAbsent } from './folder.js'
