// Just enough of GGUF version 3 to write one small model. All of it is little-endian.
const ALIGNMENT = 32

/** A metadata value: its type tag and its bytes. */
export type Value = [tag: number, bytes: Buffer]

/** A tensor of 32-bit floats. */
export interface Tensor {
  name: string
  dims: number[]
  data: Float32Array
}

const bytesOf = ({ buffer }: ArrayBufferView) => Buffer.from(buffer)
const word = (value: number) => bytesOf(Uint32Array.of(value))
const long = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)))
const text = (value: string) => Buffer.concat([long(Buffer.byteLength(value)), Buffer.from(value)])
const pad = (bytes: Buffer) =>
  Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT)

/** Makers of metadata values. */
export const value = {
  u32: (number: number): Value => [4, word(number)],
  i32: (number: number): Value => [5, bytesOf(Int32Array.of(number))],
  f32: (number: number): Value => [6, bytesOf(Float32Array.of(number))],
  bool: (flag: boolean): Value => [7, Buffer.of(Number(flag))],
  string: (string: string): Value => [8, text(string)],
  array: (items: Value[]): Value => [
    9,
    Buffer.concat([
      word(items[0]?.[0] ?? 0),
      long(items.length),
      ...items.map(([, bytes]) => bytes),
    ]),
  ],
}

/** The bytes of a GGUF file. */
export function encodeGguf(metadata: Record<string, Value>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata)
  const head: Buffer[] = [Buffer.from('GGUF'), word(3), long(tensors.length), long(entries.length)]
  for (const [key, [tag, bytes]] of entries) head.push(text(key), word(tag), bytes)
  let offset = 0
  const blobs = tensors.map(({ name, dims, data }) => {
    const blob = pad(bytesOf(data))
    head.push(text(name), word(dims.length), ...dims.map(long), word(0), long(offset))
    offset += blob.length
    return blob
  })
  return Buffer.concat([pad(Buffer.concat(head)), ...blobs])
}
