//! Payload access qualifiers: which stages read and write each field of a ray's payload.

bitflags::bitflags! {
    /// One field's word in `!dx.dxrPayloadAnnotations`. A field that is a payload itself has none.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct PayloadAccess: u32 {
        const CALLER_READS = 0x1;
        const CALLER_WRITES = 0x2;
        const CLOSEST_HIT_READS = 0x10;
        const CLOSEST_HIT_WRITES = 0x20;
        const MISS_READS = 0x100;
        const MISS_WRITES = 0x200;
        const ANY_HIT_READS = 0x1000;
        const ANY_HIT_WRITES = 0x2000;
    }
}
