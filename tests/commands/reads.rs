//! Site rules that read files, sysctls, modules and the kernel log.
