// clarinet ships no types. This is the part that the benchmark uses.
declare module 'clarinet' {
  interface Parser {
    onopenobject: (firstKey: string) => void
    onopenarray: () => void
    onkey: (key: string) => void
    onvalue: (value: unknown) => void
    oncloseobject: () => void
    onclosearray: () => void
    write(chunk: string): void
    close(): void
  }
  const clarinet: { MAX_BUFFER_LENGTH: number; parser(): Parser }
  export default clarinet
}
