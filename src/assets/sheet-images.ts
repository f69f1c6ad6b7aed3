// Finds and loads the images of an atlas or a bitmap font.
import { reject, show } from '../checks.js';
import type { Size } from '../geometry.js';
import { absoluteAddress, addressBeside, lastSegment, pngBeside, showAddress } from './addresses.js';
import { invalidFile } from './formats/limits.js';
import { failLoad, isMissingFile, MissingFile, naming, reasonOf } from './load-errors.js';
import { isImage, type SheetOptions, type Source } from './read.js';
import { Texture } from './texture.js';

/** The image that a file names, or that the options put in its place. Errors name both files. */
export async function imageFor(
  source: Source,
  fileUrl: string | URL,
  nameInFile: string | undefined,
  options: SheetOptions = {},
): Promise<Texture> {
  const file = String(fileUrl);
  const image = await naming(file, () => findImage(file, nameInFile, options));
  if (image instanceof Texture) return image;
  try {
    return await source.texture(image);
  } catch (error) {
    const isMissing =
      isMissingFile(error) &&
      !(options.image && chosenImage(nameInFile || lastSegment(pngBeside(file) ?? ''), options));
    // A path from the root may be this server's, and is tried first. More often it was the artist's.
    if (isMissing && nameInFile && /^([/\\~]|file:)/i.test(nameInFile))
      return imageFor(source, file, lastSegment(nameInFile));
    // Its own message is a whole "Could not load", so only its cause is quoted.
    const reason = reasonOf((error as Error).cause ?? error).replace(/\.$/, '');
    const remedy = isMissing ? ' If it is elsewhere, pass the `image` option.' : '';
    failLoad(file, `its image ${showAddress(String(image))} failed: ${reason}.${remedy}`, error);
  }
}

/**
 * As {@link imageFor}, for a file of one image. People rename the two together, and the name inside goes stale, so
 * the PNG of the file's own name stands in, if it has the `size` that the file states.
 */
export async function onlyImageFor(
  source: Source,
  fileUrl: string | URL,
  nameInFile: string | undefined,
  options: SheetOptions = {},
  size?: Size,
): Promise<Texture> {
  const file = String(fileUrl);
  const namesake = pngBeside(file);
  let standIn: Texture;
  try {
    standIn = await imageFor(source, file, nameInFile, options);
    if (nameInFile || !namesake || chosenImage(lastSegment(namesake), options)) return standIn;
  } catch (error) {
    if (!isMissingFile(error) || !nameInFile || !namesake || chosenImage(nameInFile, options)) throw error;
    if (absoluteAddress(namesake) === absoluteAddress(addressBeside(file, nameInFile)!)) throw error;
    standIn = await imageFor(source, file, undefined).catch((second: unknown) => {
      throw isMissingFile(second) ? error : second;
    });
  }
  if (!size || (size.width === standIn.width && size.height === standIn.height)) return standIn;
  return naming(file, () =>
    invalidFile(
      `its ${size.width}x${size.height} image ${nameInFile ? `${show(nameInFile)} is missing` : 'has no name'}, and ` +
        `${showAddress(namesake!)} is ${standIn.width}x${standIn.height}. Pass the \`image\` option.`,
    ),
  );
}

/** Runs a load of one image, and divides the opacity out of its colours if the file says that they are premultiplied. */
export async function straightImage(
  source: Source,
  fileUrl: string,
  isPremultiplied: boolean | undefined,
  load: (source: Source) => Promise<Texture>,
): Promise<Texture> {
  if (!isPremultiplied) return load(source);
  const { straightened } = await naming(fileUrl, () => import('./formats/premultiplied.js'));
  return straightened(source, load);
}

function findImage(
  file: string,
  nameInFile: string | undefined,
  options: SheetOptions,
): string | URL | Texture {
  const name = nameInFile || lastSegment(pngBeside(file) ?? '');
  const image = chosenImage(name, options) ?? (nameInFile ? addressBeside(file, name) : pngBeside(file));
  if (image === undefined)
    throw new MissingFile(
      `there is no folder in which to find its image ${show(name)}. Pass the \`image\` option.`,
    );
  if (!isImage(image)) reject('The `image` option', show(name), 'a URL or a Texture', image);
  return image;
}

function chosenImage(name: string, { image }: SheetOptions): string | URL | Texture | undefined {
  if (image === undefined || isImage(image)) return image;
  if (typeof image === 'function') return image(name);
  const key = [name, name.replaceAll('\\', '/'), lastSegment(name)].find((each) =>
    Object.hasOwn(image, each),
  );
  return key === undefined ? undefined : image[key];
}
