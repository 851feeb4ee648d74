// A spec is bundled as its text.
declare module '*.qnt' {
  const text: string
  export default text
}
