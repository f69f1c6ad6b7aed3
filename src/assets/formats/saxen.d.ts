// The part of saxen that xml.ts uses. The package has no declarations of its own.
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', handler: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag', handler: () => void): this;
    on(event: 'text' | 'cdata' | 'attention', handler: (text: string) => void): this;
    on(event: 'error' | 'warn', handler: (error: Error, where: () => { line: number }) => void): this;
    parse(xml: string): void;
  }
}
