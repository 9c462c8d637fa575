NVCC ?= nvcc
SOURCES = main.cpp probes.cpp plate.cu solver.cu

heat: $(SOURCES) heat.h
	$(NVCC) -O2 -o $@ $(SOURCES)
