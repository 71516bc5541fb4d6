// Lutra for ${arch}, layout ${fingerprint}: ${pipeline.models?map(m -> m.shape.name)?join(", ")}.
// Written by `lutra p4`. To use the detector in another program, include ${arch}/detector.p4.
#include "${arch}/main.p4"
