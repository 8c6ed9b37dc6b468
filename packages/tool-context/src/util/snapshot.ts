import { copy } from './json.js'

/** A copy of a value as it is now. An object with behaviour of its own, such as an error, is shared. */
export function snapshot<T>(value: T): T {
  return copy(value, (object) => {
    try {
      if (isBuiltInData(object)) return structuredClone(object)
      if (!isDataClass(object)) return object
      return Object.setPrototypeOf(
        structuredClone(object),
        Reflect.getPrototypeOf(object),
      ) as object
    } catch {
      // It holds a function, and sending progress must never fail.
      return object
    }
  })
}

function isBuiltInData(object: object): boolean {
  return [Map, Set, Date].some((kind) => object.constructor === kind)
}

/** A class with methods may have private fields, which no copy can carry. */
function isDataClass(object: object): boolean {
  const prototype = Reflect.getPrototypeOf(object) ?? {}
  const isBaseClass = Reflect.getPrototypeOf(prototype) === Object.prototype
  return isBaseClass && Reflect.ownKeys(prototype).length === 1
}
