<?xml version="1.0"?>
<opencv_storage>
<cascade><stageType>BOOST</stageType><featureType>HOG</featureType>
<height>16</height><width>16</width>
<stages>
<_><stageThreshold>-0.5</stageThreshold><weakClassifiers>
<_><internalNodes>0 -1 0 0.02</internalNodes><leafValues>-1 0.5</leafValues></_>
<_><internalNodes>0 1 1 0.03 -1 -2 0 0.01</internalNodes><leafValues>1 -1 0.5</leafValues></_>
</weakClassifiers></_>
</stages><features>
<_><rect>0 0 8 8 3</rect></_>
<_><rect>2 1 4 5 35</rect></_>
</features></cascade>
</opencv_storage>
