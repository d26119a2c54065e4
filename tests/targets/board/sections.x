ENTRY(_start)

/* qemu loads each section where it belongs, so nothing has to be copied or zeroed. */
SECTIONS {
    .start START : { KEEP(*(.start)) }
    /* `AT` starts a new segment, which keeps the gap out of the file. */
    .text ALIGN(MAX(., CODE), 4) : AT(ADDR(.text)) { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    _stack_top = RAM + STACK;
    .data RAM + STACK : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .eh_frame) }
}
