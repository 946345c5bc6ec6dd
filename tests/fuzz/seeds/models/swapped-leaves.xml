<?xml version="1.0"?>
<opencv_storage>
<cascade><stageType>BOOST</stageType><featureType>HAAR</featureType>
<height>16</height><width>16</width>
<stages>
<_><stageThreshold>-0.5</stageThreshold><weakClassifiers>
<_><internalNodes> -1 0 0 0.01</internalNodes><leafValues>-1 0.5</leafValues></_>
<_><internalNodes> -1 0 2 -0.02</internalNodes><leafValues>0.25 -0.75</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>0</stageThreshold><weakClassifiers>
<_><internalNodes> -1 0 1 0</internalNodes><leafValues>-1 1</leafValues></_>
</weakClassifiers></_>
</stages><features>
<_><rects><_>0 0 4 10 -1.</_><_>2 0 2 10 2.</_></rects></_>
<_><rects><_>5 1 4 3 -1.</_><_>5 1 2 3 2.</_></rects><tilted>1</tilted></_>
<_><rects><_>2 2 8 8 -1</_><_>2 2 4 4 2</_><_>6 6 4 4 2</_></rects></_>
</features></cascade>
</opencv_storage>
