// Finds and loads the images of an atlas or a bitmap font.
import { reject, show } from '../checks.js';
import { absoluteAddress, addressBeside, lastSegment, pngBeside, showAddress } from './addresses.js';
import { failLoad, isMissingFile, naming, reasonOf } from './load-errors.js';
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
    // Its own message is a whole "Could not load", so only its cause is quoted.
    const reason = reasonOf((error as Error).cause ?? error);
    failLoad(file, `its image ${showAddress(String(image))} failed: ${reason}`, error);
  }
}

/** As {@link imageFor}, for a file of one image. People rename the two together, and the name inside goes stale. */
export async function onlyImageFor(
  source: Source,
  fileUrl: string | URL,
  nameInFile: string | undefined,
  options: SheetOptions = {},
): Promise<Texture> {
  try {
    return await imageFor(source, fileUrl, nameInFile, options);
  } catch (error) {
    const namesake = pngBeside(String(fileUrl));
    if (!isMissingFile(error) || !nameInFile || !namesake || chosenImage(nameInFile, options)) throw error;
    if (absoluteAddress(namesake) === absoluteAddress(addressBeside(String(fileUrl), nameInFile)!))
      throw error;
    return imageFor(source, fileUrl, undefined).catch((second: unknown) => {
      throw isMissingFile(second) ? error : second;
    });
  }
}

function findImage(
  file: string,
  nameInFile: string | undefined,
  options: SheetOptions,
): string | URL | Texture {
  const name = nameInFile || lastSegment(pngBeside(file) ?? '');
  const image = chosenImage(name, options) ?? (nameInFile ? addressBeside(file, name) : pngBeside(file));
  if (image === undefined)
    throw new Error(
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
