import { loadArt } from './loader-art';

loadArt().then(
  (art) => postMessage(art),
  (error) => postMessage(String(error)),
);
