/* There is no heap, so a program that calls malloc does not link. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

ENTRY(reset)

SECTIONS {
    .text : { LONG(stackEnd) KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(4) { dataStart = .; *(.data*) . = ALIGN(4); dataEnd = .; } > RAM AT > FLASH
    .bss : { *(.bss*) *(COMMON) . = ALIGN(8); zerosEnd = .; } > RAM
    dataSource = LOADADDR(.data);
    stackEnd = zerosEnd + 16K;
}
