// Data that a text file embeds: base64, and often compressed. Both throw the platform's error if it is damaged.

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Stops when `out` is full. Returns how many bytes it wrote. */
export async function inflate(
  bytes: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  out: Uint8Array,
): Promise<number> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).getReader();
  for (let size = 0; ;) {
    const { value } = await reader.read();
    if (!value) return size;
    if (size + value.length >= out.length) {
      await reader.cancel();
      return out.length;
    }
    out.set(value, size);
    size += value.length;
  }
}
