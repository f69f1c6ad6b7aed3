import * as layout from '../../assembly/layout.js';
import { object } from '../checks.js';
import { transformRect, type AffineTransform, type Point, type Rect, type Size } from '../geometry.js';
import { subtreeBounds } from './bounds.js';
import { getExtra, getNumber, hasFlag, setExtras, setFlag, setNumber, setPair } from './fields.js';
import { NodeHandle } from './handle.js';
import {
  anchoredWorldMatrix,
  convert,
  getCoordinate,
  inverseOf,
  localMatrix,
  normalize,
  pivotOf,
  resize,
  setCoordinate,
  setLocation,
  setSide,
  worldMatrix,
} from './placement.js';

/**
 * The part of {@link Node} that places it. Y points up and angles are clockwise degrees. A node's own space starts
 * at the bottom left of its content box. Setters throw on NaN and infinity, and cost the same for any subtree.
 */
export abstract class SpatialNode extends NodeHandle {
  /** Where the anchor point is, from the left of the parent's content box. */
  get x(): number {
    return getCoordinate(this, 0);
  }

  set x(value: number) {
    setCoordinate(this, 0, value);
  }

  /** Same as reading {@link x}. */
  getPositionX(): number {
    return getCoordinate(this, 0);
  }

  /** Same as setting {@link x}. */
  setPositionX(value: number): void {
    setCoordinate(this, 0, value);
  }

  /** Where the anchor point is, from the bottom of the parent's content box. */
  get y(): number {
    return getCoordinate(this, 1);
  }

  set y(value: number) {
    setCoordinate(this, 1, value);
  }

  /** Same as reading {@link y}. */
  getPositionY(): number {
    return getCoordinate(this, 1);
  }

  /** Same as setting {@link y}. */
  setPositionY(value: number): void {
    setCoordinate(this, 1, value);
  }

  /** A copy of {@link x} and {@link y}. */
  getPosition(): Point {
    return { x: getCoordinate(this, 0), y: getCoordinate(this, 1) };
  }

  /** Sets the properties `x` and `y`. */
  setPosition(x: number, y: number): void;
  setPosition(position: Point): void;
  setPosition(x: number | Point, y?: number): void {
    if (typeof x === 'object') setLocation(this, x?.x, x?.y);
    else setLocation(this, x, y);
  }

  /** The last position given to {@link setNormalizedPosition}. */
  getNormalizedPosition(): Point {
    return { x: getExtra(this, layout.NORMALIZED_X), y: getExtra(this, layout.NORMALIZED_Y) };
  }

  /** Places the node at a fraction of its parent's content size, from the next frame until a position is set. */
  setNormalizedPosition(x: number, y: number): void;
  setNormalizedPosition(position: Point): void;
  setNormalizedPosition(x: number | Point, y?: number): void {
    normalize(this, typeof x === 'object' ? [x?.x, x?.y] : [x, y]);
  }

  /** Clockwise degrees about the anchor point. It sets both rotation skews, and reads the first. */
  get rotation(): number {
    return getNumber(this, layout.ROTATION_X);
  }

  set rotation(value: number) {
    setPair(this, layout.ROTATION_X, 'rotation', value, value);
  }

  /** Same as reading {@link rotation}. */
  getRotation(): number {
    return getNumber(this, layout.ROTATION_X);
  }

  /** Same as setting {@link rotation}. */
  setRotation(value: number): void {
    setPair(this, layout.ROTATION_X, 'rotation', value, value);
  }

  /** How far the node's y axis is turned, in clockwise degrees. */
  getRotationSkewX(): number {
    return getNumber(this, layout.ROTATION_X);
  }

  /** See {@link getRotationSkewX}. */
  setRotationSkewX(value: number): void {
    setNumber(this, layout.ROTATION_X, 'rotationSkewX', value);
  }

  /** How far the node's x axis is turned, in clockwise degrees. */
  getRotationSkewY(): number {
    return getNumber(this, layout.ROTATION_Y);
  }

  /** See {@link getRotationSkewY}. */
  setRotationSkewY(value: number): void {
    setNumber(this, layout.ROTATION_Y, 'rotationSkewY', value);
  }

  /** Horizontal scale about the anchor point. A negative one mirrors the node and its children. */
  get scaleX(): number {
    return getNumber(this, layout.SCALE_X);
  }

  set scaleX(value: number) {
    setNumber(this, layout.SCALE_X, 'scaleX', value);
  }

  /** Same as reading {@link scaleX}. */
  getScaleX(): number {
    return getNumber(this, layout.SCALE_X);
  }

  /** Same as setting {@link scaleX}. */
  setScaleX(value: number): void {
    setNumber(this, layout.SCALE_X, 'scaleX', value);
  }

  /** Vertical scale about the anchor point. */
  get scaleY(): number {
    return getNumber(this, layout.SCALE_Y);
  }

  set scaleY(value: number) {
    setNumber(this, layout.SCALE_Y, 'scaleY', value);
  }

  /** Same as reading {@link scaleY}. */
  getScaleY(): number {
    return getNumber(this, layout.SCALE_Y);
  }

  /** Same as setting {@link scaleY}. */
  setScaleY(value: number): void {
    setNumber(this, layout.SCALE_Y, 'scaleY', value);
  }

  /** Same as reading {@link scaleX}. */
  getScale(): number {
    return getNumber(this, layout.SCALE_X);
  }

  /** Sets both scales, to the same value unless two are given. */
  setScale(scaleX: number, scaleY: number = scaleX): void {
    setPair(this, layout.SCALE_X, 'the scale', scaleX, scaleY);
  }

  /** Shear along x, in degrees. */
  getSkewX(): number {
    return getExtra(this, layout.SKEW_X);
  }

  /** See {@link getSkewX}. */
  setSkewX(value: number): void {
    setExtras(this, layout.SKEW_X, layout.HAS_SKEW, 'skewX', [value]);
  }

  /** Shear along y, in degrees. */
  getSkewY(): number {
    return getExtra(this, layout.SKEW_Y);
  }

  /** See {@link getSkewY}. */
  setSkewY(value: number): void {
    setExtras(this, layout.SKEW_Y, layout.HAS_SKEW, 'skewY', [value]);
  }

  /** The point that the node is placed by and turns about, as a fraction of its content size. */
  getAnchorPoint(): Point {
    return { x: getNumber(this, layout.ANCHOR_X), y: getNumber(this, layout.ANCHOR_Y) };
  }

  /** See {@link getAnchorPoint}. It may lie outside 0 to 1. */
  setAnchorPoint(x: number, y: number): void;
  setAnchorPoint(anchor: Point): void;
  setAnchorPoint(x: number | Point, y?: number): void {
    if (typeof x === 'object') setPair(this, layout.ANCHOR_X, 'the anchor point', x?.x, x?.y);
    else setPair(this, layout.ANCHOR_X, 'the anchor point', x, y);
  }

  /** The anchor point in the node's own space. */
  getAnchorPointInPoints(): Point {
    return pivotOf(this);
  }

  /** See {@link ignoreAnchorPointForPosition}. */
  isIgnoreAnchorPointForPosition(): boolean {
    return hasFlag(this, layout.IGNORES_ANCHOR);
  }

  /** When on, the position places the bottom left corner. The node still turns and scales about its anchor. */
  ignoreAnchorPointForPosition(ignore: boolean): void {
    setFlag(this, layout.IGNORES_ANCHOR, ignore);
  }

  /** The size of the content box, before any transform. */
  getContentSize(): Size {
    this.$refreshSize();
    return { width: getNumber(this, layout.WIDTH), height: getNumber(this, layout.HEIGHT) };
  }

  /** See {@link getContentSize}. A sprite stretches its picture to fit. */
  setContentSize(width: number, height: number): void;
  setContentSize(size: Size): void;
  setContentSize(width: number | Size, height?: number): void {
    if (typeof width === 'object') resize(this, width?.width, width?.height);
    else resize(this, width, height);
  }

  /** Sets a matrix that is applied to points before the rest of the node's transform, or clears it with null. */
  setAdditionalTransform(transform: AffineTransform | null): void {
    if (transform === null) return setFlag(this, layout.HAS_ADDITIONAL, false);
    const { a, b, c, d, tx, ty } = object(this, 'the transform', transform);
    setExtras(this, layout.ADDITIONAL, layout.HAS_ADDITIONAL, 'each part of the transform', [
      a,
      b,
      c,
      d,
      tx,
      ty,
    ]);
  }

  /** The axis-aligned box around the content box, in the parent's space. It leaves out the children. */
  getBoundingBox(): Rect {
    this.$refreshSize();
    const width = getNumber(this, layout.WIDTH);
    const height = getNumber(this, layout.HEIGHT);
    return transformRect(localMatrix(this), { x: 0, y: 0, width, height });
  }

  /**
   * The axis-aligned box on the stage around this node and its visible descendants, cut to their clips. It is always
   * current, and costs a visit to each of them. If none has an area, it is the point where this node's space starts.
   */
  getBoundingBoxToWorld(): Rect {
    return subtreeBounds(this);
  }

  /** From this node's space to its parent's. */
  getNodeToParentTransform(): AffineTransform {
    return localMatrix(this);
  }

  /** From the parent's space to this node's. Throws SINGULAR_TRANSFORM at a scale of 0. */
  getParentToNodeTransform(): AffineTransform {
    return inverseOf(this, localMatrix(this));
  }

  /** From this node's space to the stage's, or to that above its topmost ancestor. Always current; O(depth). */
  getNodeToWorldTransform(): AffineTransform {
    return worldMatrix(this);
  }

  /** The inverse of {@link getNodeToWorldTransform}. Throws SINGULAR_TRANSFORM at a scale of 0. */
  getWorldToNodeTransform(): AffineTransform {
    return inverseOf(this, worldMatrix(this));
  }

  /** Where a point of this node's space is on the stage. */
  convertToWorldSpace(point: Point): Point {
    return convert(this, worldMatrix(this), point);
  }

  /** Where a point of the stage is in this node's space. Throws SINGULAR_TRANSFORM at a scale of 0. */
  convertToNodeSpace(point: Point): Point {
    return convert(this, inverseOf(this, worldMatrix(this)), point);
  }

  /** Like {@link convertToWorldSpace}, for a point measured from the anchor. */
  convertToWorldSpaceAR(point: Point): Point {
    return convert(this, anchoredWorldMatrix(this), point);
  }

  /** Like {@link convertToNodeSpace}, with the result measured from the anchor. */
  convertToNodeSpaceAR(point: Point): Point {
    return convert(this, inverseOf(this, anchoredWorldMatrix(this)), point);
  }

  /** @internal For a node whose size can go out of date, before it is read. */
  $refreshSize(): void {}

  /** The width of the content box, before any scale. A sprite stretches its picture to fit. */
  get width(): number {
    this.$refreshSize();
    return getNumber(this, layout.WIDTH);
  }

  set width(value: number) {
    setSide(this, layout.WIDTH, 'width', value);
  }

  /** The height of the content box, before any scale. */
  get height(): number {
    this.$refreshSize();
    return getNumber(this, layout.HEIGHT);
  }

  set height(value: number) {
    setSide(this, layout.HEIGHT, 'height', value);
  }

  /** Sets both {@link scaleX} and {@link scaleY}, and reads the first. */
  get scale(): number {
    return getNumber(this, layout.SCALE_X);
  }

  set scale(value: number) {
    setPair(this, layout.SCALE_X, 'scale', value, value);
  }

  /** The x of {@link getAnchorPoint}: 0 at the left of the content box, and 1 at the right. */
  get anchorX(): number {
    return getNumber(this, layout.ANCHOR_X);
  }

  set anchorX(value: number) {
    setNumber(this, layout.ANCHOR_X, 'anchorX', value);
  }

  /** The y of {@link getAnchorPoint}: 0 at the bottom of the content box, and 1 at the top. */
  get anchorY(): number {
    return getNumber(this, layout.ANCHOR_Y);
  }

  set anchorY(value: number) {
    setNumber(this, layout.ANCHOR_Y, 'anchorY', value);
  }
}
