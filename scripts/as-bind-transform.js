// as-bind's own transform does not load under AssemblyScript 0.28, so this one writes the custom section
// that its runtime reads. Only functions that carry a string are listed: the rest stay raw, 30 times cheaper.
import { Transform } from 'assemblyscript/transform';

const STRING = '~lib/string/String';

/** Any other class is unmanaged, and crosses as its address. */
function typeName(type) {
  if (!type.getClass()) return type.toString();
  return type.getClass().internalName === STRING ? STRING : 'usize';
}

export default class AsBindSection extends Transform {
  afterCompile(module) {
    const exportedFunctions = {};
    const entries = [...this.program.filesByName.values()].filter(
      (file) => file.source.internalPath === 'assembly/index',
    );
    for (const [name, element] of entries.flatMap((file) => [...file.exports])) {
      for (const { signature } of element.instances?.values() ?? []) {
        const returnType = typeName(signature.returnType);
        const parameters = signature.parameterTypes.map(typeName);
        if ([returnType, ...parameters].includes(STRING))
          exportedFunctions[name] = { returnType, parameters };
      }
    }
    const bindings = { typeIds: {}, importedFunctions: {}, exportedFunctions };
    module.addCustomSection('as-bind_bindings', new TextEncoder().encode(JSON.stringify(bindings)));
  }
}
