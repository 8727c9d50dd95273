package fastgpu

/*
// NVIDIA's and AMD's drivers look for these among the program's exports.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
